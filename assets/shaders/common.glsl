// The start of every shader.
#version 330 core
